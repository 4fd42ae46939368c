"""The ways to come to a table: solo, host, join, resume and watch."""
