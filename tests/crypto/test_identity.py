import re

from p2p_fish.crypto.identity import Identity, fingerprint, signed_by


def test_a_signature_holds_for_its_key_and_its_bytes_alone():
    ann, ben = Identity.generate(), Identity.generate()
    signature = ann.sign(b"sevens")
    assert signed_by(ann.public, b"sevens", signature)
    assert not signed_by(ben.public, b"sevens", signature)
    assert not signed_by(ann.public, b"eights", signature)


def test_malformed_keys_and_signatures_sign_nothing():
    ann = Identity.generate()
    signature = ann.sign(b"")
    for key in (b"", ann.public[:-1], ann.public + b"\0", b"\xff" * 32):
        assert not signed_by(key, b"", signature)
    for junk in (b"", signature[:-1], signature + b"\0", b"\xff" * 64):
        assert not signed_by(ann.public, b"", junk)


def test_an_identity_comes_back_from_its_secret():
    ann = Identity.generate()
    assert Identity(ann.secret).public == ann.public != Identity.generate().public


def test_an_identity_prints_as_its_fingerprint():
    ann = Identity.generate()
    assert repr(ann) == f"<Identity {fingerprint(ann.public)}>"
    assert re.fullmatch(r"[0-9a-f]{4}(-[0-9a-f]{4}){4}", fingerprint(ann.public))
