"""Campaign files in and out, the chronicle, and the demo campaigns."""
