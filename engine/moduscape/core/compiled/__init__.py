"""What the methods' kernels share. It is a folder so that listing methods loads no numba."""
