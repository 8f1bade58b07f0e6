"""The command line: arguments, the config file, help and reports."""
