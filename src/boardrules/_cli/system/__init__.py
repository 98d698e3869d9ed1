"""What any program needs of the operating system: streams, signals and worker processes."""
