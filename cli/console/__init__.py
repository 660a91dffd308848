"""What any command needs of its process: output, streams, signals and input files."""
