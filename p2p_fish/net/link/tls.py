"""TLS 1.3 in which the listener's certificate is only a wrapper for its identity key."""

import datetime
import functools
import secrets
import ssl
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from p2p_fish.crypto.identity import Identity
from p2p_fish.store.home import write_private
from p2p_fish.table.wire import Malformed


def listening_context(identity: Identity, folder: Path) -> ssl.SSLContext:
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "p2p-fish")])
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=identity.private_key.public_key(),
        serial_number=1,
        not_valid_before=datetime.datetime(2000, 1, 1),
        not_valid_after=datetime.datetime(2999, 1, 1),
    ).sign(identity.private_key, None)
    # `ssl` loads keys only from files. This one is locked with a password that never leaves memory.
    password = secrets.token_hex(32).encode()
    pem = serialization.Encoding.PEM
    locked_key = identity.private_key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.BestAvailableEncryption(password)
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    file = folder / "tls.pem"
    write_private(file, certificate.public_bytes(pem) + locked_key, synced=False)
    try:
        context.load_cert_chain(file, password=password)
    finally:
        file.unlink()
    return context


@functools.cache
def dialling_context() -> ssl.SSLContext:
    """No authority vouches for a player. TLS proves that the listener holds its key, and we check the key."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def key_in(certificate: bytes) -> bytes:
    try:
        key = x509.load_der_x509_certificate(certificate).public_key()
    except (ValueError, UnsupportedAlgorithm, x509.InvalidVersion):
        raise Malformed("an unreadable certificate") from None
    if not isinstance(key, Ed25519PublicKey):
        raise Malformed("not an Ed25519 certificate")
    return key.public_bytes_raw()
