"""Calls isalab_sgemm on PyTorch's tensors, and compares its error with PyTorch's own."""

import ctypes
from ctypes import POINTER, c_float, c_int, c_void_p

import torch

sgemm = ctypes.CDLL("libisalab_sgemm.so.1").isalab_sgemm
sgemm.argtypes = [c_void_p] + [c_int] * 5 + [POINTER(c_float), c_void_p, c_int, c_void_p, c_int, POINTER(c_float), c_void_p, c_int]


def matmul(a: torch.Tensor, b: torch.Tensor) -> torch.Tensor:
    """a @ b. PyTorch is row-major and BLAS is column-major, so the factors change places."""
    (m, k), n = a.shape, b.shape[1]
    if b.shape[0] != k or not a.is_cuda or a.device != b.device or {a.dtype, b.dtype} != {torch.float32}:
        raise ValueError("expected float32 matrices of m by k and k by n, on one GPU")
    a, b, c = a.contiguous(), b.contiguous(), a.new_empty(m, n)
    with torch.cuda.device(a.device):
        status = sgemm(torch.cuda.current_stream().cuda_stream, 0, 0, n, m, k, c_float(1),
                       b.data_ptr(), max(n, 1), a.data_ptr(), max(k, 1), c_float(0), c.data_ptr(), max(n, 1))
    torch.cuda.check_error(status)
    return c


if __name__ == "__main__":
    x, y = torch.randn(3000, 4000, device="cuda"), torch.randn(4000, 5000, device="cuda")
    exact = x.double() @ y.double()
    for name, product in ("isalab", matmul(x, y)), ("PyTorch", x @ y):
        print(f"{name}: relative error {(product - exact).norm() / exact.norm():.1e}")
