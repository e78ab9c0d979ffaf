"""What a run keeps on disk: finished stages, what it found in texts, and out/."""
