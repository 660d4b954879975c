// Digests of states. A state's digest is the sum of the hashes of its pieces, each keyed by its position, so it does
// not matter who hashes which piece, or in what order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace spinbench {

/// Swaps numbers of `width` bytes, in place, between this machine's byte order and little-endian.
std::span<std::byte> swap_little_endian(std::span<std::byte> bytes, size_t width);

/// The hash of numbers of `width` bytes, taken in little-endian order.
uint64_t hash_numbers(std::span<const std::byte> bytes, size_t width, uint64_t position);

inline uint64_t hash_of(std::string_view text) { return hash_numbers(std::as_bytes(std::span(text)), 1, 0); }

/// Sixteen hexadecimal digits.
std::string digest_text(uint64_t digest);

}  // namespace spinbench
