"""The extension agrees with plain Python."""

import math
import unittest
from array import array

from python import gpu_math


class SoftmaxTest(unittest.TestCase):
    def test_agrees_with_python(self):
        values = array("f", [500 + math.sin(i) * 3 for i in range(300)])
        powers = [math.exp(value - max(values)) for value in values]
        gpu_math.softmax(values)
        for value, power in zip(values, powers, strict=True):
            self.assertAlmostEqual(value * sum(powers) / power, 1, places=4)

    def test_refuses_other_numbers(self):
        with self.assertRaisesRegex(RuntimeError, "needs floats"):
            gpu_math.softmax(array("i", [1]))


if __name__ == "__main__":
    unittest.main()
