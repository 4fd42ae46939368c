"""The card table: messages, the log, a seat and the audit. Bytes in, bytes and events out."""
