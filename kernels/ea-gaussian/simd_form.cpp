// The SIMD forms of the Gaussian kernel, and which of them a lattice gets.
#include "kernels/ea-gaussian/coarse_decision.hpp"
#include "kernels/ea-gaussian/loops.hpp"
#include "kernels/ea-gaussian/model.hpp"
#include "kernels/lattice/real_simd_form.hpp"
#include "kernels/lattice/strips/real_strip_form.hpp"

namespace spinbench {
namespace {

/// See coarse_loops.hpp.
class CoarseForm final : public RealSimdForm<EaGaussian, int16_t, 2> {
 public:
  using RealSimdForm::RealSimdForm;

  /// `stream` moves the bytes that the papers' codes do.
  static bool takes(const LatticeSpec& spec) {
    return !spec.has_given_couplings && spec.beta >= coarse_from_beta && spec.tuning != "stream";
  }

  void set_couplings(PlaneId plane, std::span<const Bonds<EaGaussian>> bonds) override {
    each_value<3>(plane.z, 0, components,
                  [&](int16_t& value, int site, int axis) { value = SplitCoupling(bonds[site][axis]).coarse; });
    each_value<3>(plane.z, 1, components,
                  [&](int16_t& value, int site, int axis) { value = SplitCoupling(bonds[site][axis]).fine; });
  }
};

}  // namespace

bool add_gaussian_loops(const char* platform, const RealLatticeLoops<float>* loops,
                        const RealLatticeLoops<int16_t>* coarse) {
  add_form<RealSimdForm<EaGaussian>>(platform, loops);
  if (coarse->lanes > 0) add_special_form<CoarseForm>(platform, CoarseForm::takes, coarse);
  return add_tunings<RealStripForm<EaGaussian>>(platform, loops);
}

}  // namespace spinbench
