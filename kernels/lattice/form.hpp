// What the three spin lattices ask of a platform.
//
// A `Model` names its plain types: `Spin` (int8_t for +1 and -1, or three reals) and `Coupling`. In the plain layout a
// plane holds site (x, y) at x + L y.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <stdexcept>

#include "kernels/core/forms.hpp"
#include "kernels/core/halo.hpp"
#include "kernels/core/kernel.hpp"
#include "kernels/lattice/halo_plan.hpp"
#include "platforms/range.hpp"

namespace spinbench {

struct LatticeSpec {
  int side = 8;
  int samples = 1;
  double beta = 0;
  uint64_t seed = 0;
  /// Whether the couplings are planted on the Nishimori line.
  bool planted = false;
  /// Or else the random numbers of the moves are Philox's.
  bool parisi_rapuano = false;
  /// No coupling is larger in size.
  double coupling_bound = 8;
  /// Or else they are as the model draws them.
  bool has_given_couplings = false;
  int threads = 1;
  std::string tuning = "default";
  Ranks ranks{};
  HaloPlan halo{};

  /// This rank's own.
  [[nodiscard]] Range planes() const { return ranks.share({0, side}); }
  /// With the halos, which may wrap round.
  [[nodiscard]] Range held() const { return {planes().begin - halo.depth, planes().end + halo.depth}; }
  [[nodiscard]] int held_index(int z) const { return wrap(z - held().begin, side); }
  [[nodiscard]] size_t plane_sites() const { return static_cast<size_t>(side) * side; }
  /// Over all samples.
  [[nodiscard]] double spins() const { return static_cast<double>(plane_sites()) * side * samples; }
  [[nodiscard]] double held_spins() const { return static_cast<double>(plane_sites()) * held().size() * samples; }
};

struct PlaneId {
  int sample = 0;
  int z = 0;
};

/// A site's couplings to its neighbours at +x, +y and +z.
template <class Model>
using Bonds = std::array<typename Model::Coupling, 3>;

/// Different planes may be set and read by different threads at once.
template <class Model>
class LatticeForm : public PartWorker {
 public:
  using Interface = LatticeForm;
  using Spec = LatticeSpec;
  using Spin = typename Model::Spin;

  virtual void set_couplings(PlaneId plane, std::span<const Bonds<Model>> bonds) = 0;
  virtual void set_spins(PlaneId plane, std::span<const Spin> spins) = 0;
  virtual void get_spins(PlaneId plane, std::span<Spin> spins) = 0;
  /// Half-step h updates the sites where x + y + z + h is even.
  virtual void advance(HalfSteps half_steps) = 0;
  /// For SlabForm: the same for some of the held planes, and a plane's spins of at least some colours as they are
  /// stored.
  virtual void start_part(HalfSteps /*half_steps*/, const Slope& /*planes*/) { throw std::logic_error("no slabs"); }
  virtual void carry_plane(int /*z*/, Range /*colours*/, Parcel& /*parcel*/) { throw std::logic_error("no slabs"); }
  /// The total over all samples. For Ising spins it is the same bits on every platform.
  virtual double energy() = 0;
  virtual std::vector<Observation> profile() { return {}; }

  /// Sweeps enough to outweigh the start of a parallel region.
  [[nodiscard]] virtual int sweeps_per_call(const Spec& spec) const { return sweeps_for(1e5, spec.spins(), 2); }
  static std::vector<std::string> tunings() { return {"default"}; }

 protected:
  static int sweeps_for(double updates, double spins, int least) {
    return static_cast<int>(std::clamp<double>(updates / spins, least, 256));
  }
};

}  // namespace spinbench
