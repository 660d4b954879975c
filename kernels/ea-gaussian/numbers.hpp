// Draws the random numbers of a run of rows, a vector at a time.
#pragma once

#include "kernels/ea-gaussian/metropolis.hpp"
#include "kernels/lattice/parisi_rapuano.hpp"

namespace spinbench {

/// The generator has a loop of its own so that it gets all the registers.
template <class Integers>
class Numbers {
 public:
  /// Sites in a run. Rows are drawn for in pairs, so this is two of the longest.
  static constexpr int capacity = 8192;

  SPINBENCH_INLINE explicit Numbers(const RandomSource& source) : source_(source) {}

  /// Draws for one run of a layout's rows after another, and calls update(rows). `streams` is null for Philox.
  template <class Layout, class Update>
  SPINBENCH_INLINE void each_run(const Layout& layout, int z, PlaneStreams* streams, const Update& update) {
    const int most = layout.side < capacity / 4 ? capacity / 4 / layout.side * 2 : 2;
    for (int row = 0; row < layout.count; row += most) {
      const Range rows{row, row + most < layout.count ? row + most : layout.count};
      draw(streams, (int64_t{z} * layout.side / 2 + layout.first_row() + row) * layout.side, rows.size() * layout.side);
      update(rows);
    }
  }

  /// Sites count from the start of the run.
  [[nodiscard]] SPINBENCH_INLINE const uint16_t* high_halves(int site) const { return &high_halves_[site]; }

  [[nodiscard]] SPINBENCH_INLINE uint32_t whole(int site) const {
    return are_whole_ ? whole_[site] : whole_number(high_halves_[site], source_, first_ + site);
  }

 private:
  using Words = typename Integers::Words;
  using Halves = typename Integers::template Vector<uint16_t>;
  /// The widest vector.
  static constexpr int padding = 32;

  /// `streams` is null for Philox.
  SPINBENCH_INLINE void draw(PlaneStreams* streams, int64_t first, int count) {
    for (int idle = 0; idle < padding; ++idle) high_halves_[count + idle] = 0x8000;  // read past a ragged last row
    first_ = first;
    are_whole_ = streams != nullptr;
    are_whole_ ? draw_whole(*streams, count) : draw_high_halves(count);
  }

  /// Rounds `count` up to whole vectors of blocks.
  [[gnu::noinline, gnu::flatten]] void draw_high_halves(int count) {
    Philox<Integers>(source_).each_vector_of_blocks(
        first_ / 8, count / 8, 0, [halves = high_halves_.data()](size_t done, const auto& blocks) {
          uint16_t* to = halves + 8 * done;
          for (const Words& words : Philox<Integers>::block_by_block(blocks)) {
            store(to, reinterpret<Halves>(low_half == 0 ? words : Integers::template rotate_left<16>(words)));
            to += lane_count<Halves>;
          }
        });
  }

  [[gnu::noinline, gnu::flatten]] void draw_whole(PlaneStreams& streams, int count) {
    StreamReader<Words> reader(streams);
    for (int site = 0; site < count;) {
      SPINBENCH_UNROLL
      for (const Words& numbers : reader.template draw<PlaneStreams::count>()) {
        store(&whole_[site], numbers);
        store(&high_halves_[site], convert<uint16_t>(numbers >> 16U));
        site += lane_count<Words>;
      }
    }
  }

  alignas(64) std::array<uint16_t, capacity + padding> high_halves_;
  alignas(64) std::array<uint32_t, capacity> whole_;
  RandomSource source_;
  int64_t first_ = 0;
  bool are_whole_ = false;
};

}  // namespace spinbench
