"""Compares the operator with PyTorch on the CPU. usage: matvec_test.py [LIBRARY]   By default, the installed one."""

import importlib.util
import sys
import unittest

import torch


class MatvecTest(unittest.TestCase):
    def test_matches_the_cpu(self) -> None:
        for rows, columns in [(0, 4), (1, 4), (37, 132), (5000, 256)]:
            matrix = torch.randint(-128, 128, (rows, columns), dtype=torch.int8)
            vector = torch.randint(-128, 128, (columns,), dtype=torch.int8)
            result = torch.ops.int8_matvec.matvec(matrix.cuda(), vector.cuda())
            self.assertEqual(result.cpu().tolist(), (matrix.int() @ vector.int()).tolist())

    def test_refuses_bad_sizes(self) -> None:
        matrix, vector = torch.zeros(2, 6, dtype=torch.int8), torch.zeros(6, dtype=torch.int8)
        with self.assertRaisesRegex(RuntimeError, "multiple of 4"):
            torch.ops.int8_matvec.matvec(matrix.cuda(), vector.cuda())


torch.ops.load_library(sys.argv.pop(1) if sys.argv[1:] else importlib.util.find_spec("int8_matvec").origin)
unittest.main()
