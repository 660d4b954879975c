// Runs of random numbers for setting a workload up. They are the same bits on every machine.
#pragma once

#include <string>
#include <vector>

#include "kernels/core/buffer.hpp"
#include "kernels/core/philox.hpp"

namespace spinbench {

/// The words of blocks 0, 1, 2, ... in order.
std::vector<uint32_t> random_words(const RandomSource& source, size_t count);

/// Standard Gaussians, below 6.7 in size.
RawVector<float> random_gaussians(const RandomSource& source, size_t count);

/// The same by one platform's loop, which must be able to run here.
RawVector<float> random_gaussians(const RandomSource& source, size_t count, const std::string& platform);

}  // namespace spinbench
