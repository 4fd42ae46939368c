"""The group, the face-down cards and the proofs about them. Knows no game. See protocol/proofs.md."""
