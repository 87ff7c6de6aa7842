"""Deflated records, which the parts of a compacted table are."""

import zlib
from pathlib import Path

from service.store.redis import codec
from service.store.redis.codec import COMPACT_FORMAT, Envelope, UnreadableRecordError

# Sample records as MessagePack, to which a deflated one refers in place of spelling out its field
# names. Nothing that was stored can be read with any other bytes here, so they never change.
DICTIONARY = Path(__file__).with_name("dictionary-3.msgpack").read_bytes()
_DICTIONARIES = {2: b"", COMPACT_FORMAT: DICTIONARY}


def deflate(kind: str, data: bytes) -> bytes:
    """Return a record of that kind which holds the data."""
    deflater = zlib.compressobj(zlib.Z_BEST_COMPRESSION, zdict=DICTIONARY)
    return codec.pack((COMPACT_FORMAT, kind, deflater.compress(data) + deflater.flush()))


def is_deflated(record: bytes) -> bool:
    return codec.unpack(record, Envelope).format in _DICTIONARIES


def inflate(record: bytes) -> bytes:
    """Return the data that `deflate` was given."""
    envelope: Envelope = codec.unpack(record, Envelope)
    if envelope.format not in _DICTIONARIES:
        raise codec.UnknownRecordError
    inflater = zlib.decompressobj(zdict=_DICTIONARIES[envelope.format])
    try:
        data = inflater.decompress(codec.unpack(envelope.body, bytes))
    except zlib.error:
        raise UnreadableRecordError from None
    if not inflater.eof:
        raise UnreadableRecordError
    return data
