"""The machinery of the site. `hooks` joins it to MkDocs."""
