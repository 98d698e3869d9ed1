"""Games as files and documents. Import these names from ``boardrules`` itself."""
