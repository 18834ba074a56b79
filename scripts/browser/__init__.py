"""Python that runs in the reader's browser as well as in the build. It needs NumPy alone."""
