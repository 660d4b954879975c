// Philox4x32-7 (Salmon, Moraes, Dror and Shaw, 2011) on any number of lanes.
//
// Every random number in the suite is a word of the block whose counter is (stream, index, time) and whose key is the
// seed, so neither vector width nor the order of work can change it.
#pragma once

#include <array>
#include <bit>

#include "platforms/portable.hpp"

namespace spinbench {

enum class Purpose : uint32_t { moves, spins, couplings, streams };

/// Everything in a block's counter and key but its index.
struct RandomSource {
  uint64_t seed = 0;
  uint64_t time = 0;
  Purpose purpose = Purpose::moves;

  /// Word 0 of the counter. `draw` tells apart the blocks that one index needs at one time.
  [[nodiscard]] constexpr uint32_t stream(uint32_t draw) const { return static_cast<uint32_t>(purpose) | draw << 8U; }
};

/// Which of two neighbouring 32-bit lanes is the low half of their 64-bit lane.
constexpr int low_half = std::endian::native == std::endian::little ? 0 : 1;

template <class Isa>
class Philox {
 public:
  using Wides = typename Isa::Wides;
  using Words = typename Isa::Words;
  /// A block for each lane. Its four words are the low halves: a multiply then needs no shuffling.
  using Blocks = std::array<Wides, 4>;

  /// The same, with no lane wasted: words 0 and 2 of each block in turn, and then words 1 and 3.
  using Packed = std::array<Words, 2>;

  SPINBENCH_INLINE explicit Philox(const RandomSource& source) : source_(source) {}

  /// Several vectors of blocks advance together, to hide the latency of the multiply.
  /// The index is word 1 of the counter, which the first round does not multiply: a quarter of the work is then the
  /// same for every index, and the compiler lifts it out of the caller's loop.
  template <size_t Count, uint64_t Rounds = 7>
  [[nodiscard]] SPINBENCH_INLINE std::array<Blocks, Count> blocks(const std::array<Wides, Count>& indices,
                                                                  uint32_t draw) const {
    std::array<Blocks, Count> all;
    SPINBENCH_UNROLL
    for (size_t i = 0; i < Count; ++i) {
      all[i] = {splat<Wides>(source_.stream(draw)), indices[i], splat<Wides>(source_.time),
                splat<Wides>(source_.time >> 32U)};
    }
    SPINBENCH_UNROLL
    for (uint64_t round = 0; round < Rounds; ++round) {
      const auto [key0, key1] = keys(round);
      SPINBENCH_UNROLL
      for (Blocks& x : all) {
        const auto [p, q] = products(x);
        x = {xor3<Isa>(Isa::high_halves(q), x[1], key0), q, xor3<Isa>(Isa::high_halves(p), x[3], key1), p};
      }
    }
    return all;
  }

  /// The blocks with consecutive indices from `first`. Packing them within the last round halves its xors.
  template <size_t Count>
  [[nodiscard]] SPINBENCH_INLINE std::array<Packed, Count> packed_blocks(uint64_t first, uint32_t draw) const {
    std::array<Wides, Count> indices;
    SPINBENCH_UNROLL
    for (size_t i = 0; i < Count; ++i) indices[i] = first + (lane_indices<Wides>() + i * lane_count<Wides>);
    const std::array<Blocks, Count> all = blocks<Count, 6>(indices, draw);
    const Words key = interleave(keys(6)[0], keys(6)[1]);
    std::array<Packed, Count> packed;
    SPINBENCH_UNROLL
    for (size_t i = 0; i < Count; ++i) {
      const auto [p, q] = products(all[i]);
      packed[i] = {xor3<Isa>(interleave<1 - low_half>(q, p), interleave(all[i][1], all[i][3]), key), interleave(q, p)};
    }
    return packed;
  }

  /// Calls visit(blocks done, Packed) until `count` consecutive blocks from `first` have been given.
  template <class Visit>
  SPINBENCH_INLINE void each_vector_of_blocks(uint64_t first, size_t count, uint32_t draw, const Visit& visit) const {
    constexpr size_t lanes = lane_count<Wides>;
    size_t done = 0;
    const auto in_batches = [&]<size_t Batch>() __attribute__((always_inline)) {
      while (done + (Batch - 1) * lanes < count) {
        SPINBENCH_UNROLL
        for (const Packed& vector : packed_blocks<Batch>(first + done, draw)) {
          visit(done, vector);
          done += lanes;
        }
      }
    };
    in_batches.template operator()<(Isa::registers < 32 ? 4 : 6)>();  // more would spill
    in_batches.template operator()<2>();
    in_batches.template operator()<1>();
  }

  /// One half, by default the low, of `even` and of `odd`, lane by lane in turn.
  template <int Half = low_half>
  SPINBENCH_INLINE static Words interleave(Wides even, Wides odd) {
    return shuffle(reinterpret<Words>(even), reinterpret<Words>(odd),
                   [](int lane) { return lane / 2 * 2 + Half + lane % 2 * lane_count<Words>; });
  }

  /// Two vectors in which each block's four words lie together.
  SPINBENCH_INLINE static std::array<Words, 2> block_by_block(const Packed& packed) {
    constexpr int lanes = lane_count<Words>;
    return {shuffle(packed[0], packed[1], [](int i) { return i / 2 + i % 2 * lanes; }),
            shuffle(packed[0], packed[1], [](int i) { return (i + lanes) / 2 + i % 2 * lanes; })};
  }

 private:
  [[nodiscard]] SPINBENCH_INLINE std::array<Wides, 2> keys(uint64_t round) const {
    return {splat<Wides>(source_.seed + round * 0x9E3779B9), splat<Wides>((source_.seed >> 32U) + round * 0xBB67AE85)};
  }

  SPINBENCH_INLINE static std::array<Wides, 2> products(const Blocks& x) {
    return {Isa::multiply_low_halves(x[0], 0xD2511F53), Isa::multiply_low_halves(x[2], 0xCD9E8D57)};
  }

  RandomSource source_;
};

/// One block, on one lane.
SPINBENCH_INLINE std::array<uint32_t, 4> random_block(const RandomSource& source, uint64_t index, uint32_t draw = 0) {
  const auto block = Philox<Scalar>(source).blocks<1>({index}, draw)[0];
  return {static_cast<uint32_t>(block[0]), static_cast<uint32_t>(block[1]), static_cast<uint32_t>(block[2]),
          static_cast<uint32_t>(block[3])};
}

}  // namespace spinbench
