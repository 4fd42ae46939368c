"""The page's ciphers, run by Node, against the RFCs' vectors and against `cryptography`."""

import json
import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.poly1305 import Poly1305

from p2p_fish.faces.web.wire import seal

CIPHERS = Path(seal.__file__).parents[1] / "page" / "link" / "ciphers.js"
RUNNER = """
const calls = JSON.parse((await import("node:fs")).readFileSync(0, "utf8"));
const read = (each) => (typeof each === "string" ? new Uint8Array(Buffer.from(each, "hex")) : each);
const answers = calls.map(([name, ...args]) => ciphers[name](...args.map(read)));
console.log(JSON.stringify(answers.map((each) => each && Buffer.from(each).toString("hex"))));
"""
SUNSCREEN = (
    b"Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the future, "
    b"sunscreen would be it."
)
ALICE = "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a"
NINE = "09" + "00" * 31


def in_the_page(*calls):
    if not (node := shutil.which("node")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("running the page's ciphers needs Node")
    script = f'const ciphers = await import("{CIPHERS.as_uri()}");{RUNNER}'
    output = subprocess.check_output(
        [node, "--input-type=module", "-e", script], input=json.dumps(calls, default=bytes.hex), text=True
    )
    return [each if each is None else bytes.fromhex(each) for each in json.loads(output)]


def test_x25519_gives_the_vectors_of_rfc_7748():
    vectors = {
        (
            "a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4",
            "e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c",
        ): "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552",
        (
            "4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d",
            "e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493",
        ): "95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957",
        (NINE, NINE): "422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079",
        (ALICE, NINE): "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a",
        (
            ALICE,
            "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f",
        ): "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742",
    }
    assert [each.hex() for each in in_the_page(*(["x25519", *pair] for pair in vectors))] == [
        *vectors.values()
    ]


def test_chacha20_and_poly1305_give_the_vectors_of_rfc_8439():
    one_time_key = "85d6be7857556d337f4452fe42d506a80103808afb0db2fd4abff6af4149f51b"
    block, tag, sealed = in_the_page(
        ["chacha20", bytes(range(32)), 1, "000000090000004a00000000", bytes(64)],
        ["poly1305", one_time_key, b"Cryptographic Forum Research Group"],
        [
            "encrypt",
            bytes(range(128, 160)),
            "070000004041424344454647",
            SUNSCREEN,
            "50515253c0c1c2c3c4c5c6c7",
        ],
    )
    assert block.hex() == (
        "10f1e7e4d13b5915500fdd1fa32071c4c7d1f4c733c068030422aa9ac3d46c4e"
        "d2826446079faa0914c2d705d98b02a2b5129cd1de164eb9cbd083e8a2503c4e"
    )
    assert tag.hex() == "a8061dc1305136c6c22b8baf0c0127a9"
    assert sealed[:16].hex() == "d31a8d34648e60db7b86afbc53ef7ec2"
    assert sealed[-16:].hex() == "1ae10b594f09e26a7e902ecbd0600691"


def test_the_ciphers_agree_with_cryptography_on_random_inputs():
    noise, calls, expected = random.Random(0), [], []
    for length in (*range(70), 127, 128, 129, 1024, 8192):
        key, point, nonce = noise.randbytes(32), noise.randbytes(32), noise.randbytes(12)
        plain, associated = noise.randbytes(length), noise.randbytes(length % 19)
        sealed = ChaCha20Poly1305(key).encrypt(nonce, plain, associated)
        changed = bytearray(sealed)
        changed[noise.randrange(len(changed))] ^= 1 << noise.randrange(8)
        shared = X25519PrivateKey.from_private_bytes(key).exchange(X25519PublicKey.from_public_bytes(point))
        ones = b"\xff" * length
        for answer, *call in (
            (shared, "x25519", key, point),
            (sealed, "encrypt", key, nonce, plain, associated),
            (plain, "decrypt", key, nonce, sealed, associated),
            (None, "decrypt", key, nonce, bytes(changed), associated),
            (None, "decrypt", key, nonce, sealed[: length % 16], associated),
            (Poly1305.generate_tag(b"\xff" * 32, ones), "poly1305", b"\xff" * 32, ones),
        ):
            calls.append(call)
            expected.append(answer)
    assert in_the_page(*calls) == expected
