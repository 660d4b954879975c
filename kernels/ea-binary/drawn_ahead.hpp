// The allowances of some half-steps, drawn once for all the groups of samples.
#pragma once

#include "kernels/core/team.hpp"
#include "kernels/ea-binary/loops.hpp"
#include "kernels/lattice/form.hpp"

namespace spinbench {

class DrawnAhead {
 public:
  /// With room for `most` half-steps of the held planes.
  DrawnAhead(const LatticeSpec& spec, int most) : spec_(spec), most_(most), entries_(2 * stride(spec) * most) {}

  static double bytes(const LatticeSpec& spec, int most) {
    return static_cast<double>(2 * stride(spec) * most * sizeof(uint32_t));
  }

  [[nodiscard]] int most() const { return most_; }

  /// Calls draw(patch, where its allowances go). A plane stays with one thread, since Parisi-Rapuano streams run on
  /// from one half-step to the next.
  template <class Draw>
  void fill(HalfSteps half_steps, const Slope& planes, const Draw& draw) {
    first_half_step_ = half_steps.first;
    const Range last = planes.at(half_steps.count - 1);
    const Range all{std::min(planes.base.begin, last.begin), std::max(planes.base.end, last.end)};
    on_each_piece(all, spec_.threads, [&](Range piece) {
      for (int level = 0; level < half_steps.count; ++level) {
        each_run(common(piece, planes.at(level)), spec_.side, [&](Range run) {
          const Patch patch{half_steps.first + level, run, {}};
          draw(patch, of(patch));
        });
      }
    });
  }

  DrawnAllowances of(const Patch& patch) {
    uint32_t* const ones = &entries_[2 * stride(spec_) * (patch.half_step - first_half_step_) +
                                     words(spec_) * spec_.held_index(patch.planes.begin)];
    return {ones, ones + stride(spec_)};
  }

 private:
  /// In a half-plane.
  static size_t words(const LatticeSpec& spec) { return spec.plane_sites() / 64; }
  /// For one of the two bits, in one half-step.
  static size_t stride(const LatticeSpec& spec) { return words(spec) * spec.held().size() + BinaryLattice::padding; }

  LatticeSpec spec_;
  int most_;
  uint64_t first_half_step_ = 0;
  std::vector<uint32_t> entries_;
};

}  // namespace spinbench
