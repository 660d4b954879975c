// The generator of Parisi and Rapuano (1985): I(k) = I(k - 24) + I(k - 55) and R(k) = I(k) xor I(k - 61), mod 2^32.
//
// Each plane has 16 streams, which fill any vector. The sites that a half-step updates in a plane take a whole number
// each, from the streams in turn. Philox gives I(0) to I(54), and the first number used is R(64).
#pragma once

#include <array>
#include <vector>

#include "kernels/lattice/form.hpp"
#include "platforms/lanes.hpp"

namespace spinbench {

struct alignas(64) PlaneStreams {
  static constexpr int count = 16;
  static constexpr int ring = 64;

  /// I(k) of stream j is history[k % ring][j].
  std::array<std::array<uint32_t, count>, ring> history;
  /// The k of the next numbers, or 0 before the first seek.
  uint64_t next;

  /// Goes to the start of a half-step of plane z. The recurrence is linear, so any point can be reached in about
  /// 0.1 ms: the seed and the step count are the whole state, for checkpoints and for checks that go back in time.
  void seek(const LatticeSpec& spec, int z, uint64_t half_step);
};

/// The streams of every plane that a form updates, or of none if the workload uses Philox.
class LatticeStreams {
 public:
  explicit LatticeStreams(const LatticeSpec& spec) : spec_(spec), planes_(spec.parisi_rapuano ? spec.side : 0) {}

  static double bytes(const LatticeSpec& spec) {
    return spec.parisi_rapuano ? 1.0 * spec.side * sizeof(PlaneStreams) : 0;
  }

  /// Indexed by z. Null for Philox.
  [[nodiscard]] PlaneStreams* data() { return planes_.empty() ? nullptr : planes_.data(); }
  /// Goes to the start of the half-step in some planes.
  void seek(uint64_t half_step, Range planes);

 private:
  LatticeSpec spec_;
  std::vector<PlaneStreams> planes_;
};

/// Draws from a plane's streams in vectors of `Words`.
template <class Words>
class StreamReader {
 public:
  SPINBENCH_INLINE explicit StreamReader(PlaneStreams& streams) : streams_(streams), k_(streams.next) {}
  StreamReader(const StreamReader&) = delete;
  StreamReader& operator=(const StreamReader&) = delete;
  SPINBENCH_INLINE ~StreamReader() { streams_.next = k_; }

  /// `Numbers` is a multiple of the number of streams.
  template <int Numbers>
  SPINBENCH_INLINE std::array<Words, Numbers / lane_count<Words>> draw() {
    constexpr int lanes = lane_count<Words>;
    std::array<Words, Numbers / lanes> numbers;
    SPINBENCH_UNROLL
    for (int first = 0; first < Numbers; first += PlaneStreams::count, ++k_) {
      std::array<Words, PlaneStreams::count / lanes> sums;
      SPINBENCH_UNROLL
      for (int j = 0; j < PlaneStreams::count; j += lanes) {
        sums[j / lanes] = load<Words>(back(24) + j) + load<Words>(back(55) + j);
        numbers[(first + j) / lanes] = sums[j / lanes] ^ load<Words>(back(61) + j);
      }
      SPINBENCH_UNROLL
      for (int j = 0; j < PlaneStreams::count; j += lanes) store(back(0) + j, sums[j / lanes]);
    }
    return numbers;
  }

 private:
  [[nodiscard]] SPINBENCH_INLINE uint32_t* back(uint64_t lag) const {
    return streams_.history[(k_ - lag) % PlaneStreams::ring].data();
  }

  PlaneStreams& streams_;
  uint64_t k_;
};

/// The same numbers for the references, one at a time. Different planes may be drawn at once.
class ReferenceStreams {
 public:
  explicit ReferenceStreams(const LatticeSpec& spec) : spec_(spec), planes_(spec.parisi_rapuano ? spec.side : 0) {}

  std::vector<uint32_t> numbers(int z, uint64_t half_step) const;

 private:
  /// Every sample asks for the same numbers, so the start of each colour's latest half-step is kept.
  struct Plane {
    std::array<PlaneStreams, 2> starts;
    PlaneStreams end;
  };

  LatticeSpec spec_;
  mutable std::vector<Plane> planes_;
};

}  // namespace spinbench
