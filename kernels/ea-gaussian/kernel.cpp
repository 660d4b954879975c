#include "kernels/ea-gaussian/model.hpp"
#include "kernels/lattice/ising_kernel.hpp"

namespace spinbench {

RawVector<Bonds<EaGaussian>> EaGaussian::draw_couplings(const LatticeSpec& spec, PlaneId plane) {
  RawVector<Bonds<EaGaussian>> bonds =
      as_bonds<EaGaussian>(gaussian_couplings(plane_source(spec, plane, Purpose::couplings), 3 * spec.plane_sites(),
                                              spec.planted ? static_cast<float>(spec.beta) : 0));
  if (spec.planted) plant(spec, plane, bonds);
  return bonds;
}

namespace {

Kernel describe() {
  Kernel kernel = ising_kernel<EaGaussian>(1.05, {});
  kernel.name = "ea-gaussian";
  kernel.summary = "Metropolis on the Edwards-Anderson spin glass with Gaussian couplings";
  kernel.cost = [](const Parameters& parameters) {
    // Eleven for the field and two to decide. Each spin is read and written, and three couplings are read.
    return Cost{.updates_per_step = lattice_spec(parameters).spins(),
                .operations = 13,
                .bytes = 5 * sizeof(float),
                .arithmetic = "f32",
                .steps_per_pass = 8};
  };
  kernel.trials = {{{{"L", "8"}, {"beta", "2"}}, 2},
                   {{{"L", "24"}, {"beta", "0.1"}}, 1},
                   {{{"L", "40"}, {"beta", "inf"}}, 5},
                   {{{"L", "56"}}, 3},
                   {{{"L", "24"}, {"rng", "parisi-rapuano"}}, 3, true},
                   {{{"L", "112"}, {"beta", "0.5"}, {"disorder", "nishimori"}}, 2}};
  kernel.known_answers = {
      {{{"L", "24"}}, 20, 0x7ecb7c9544b7dbe3},
      {{{"L", "16"}, {"beta", "0.4"}, {"disorder", "nishimori"}, {"seed", "5000000000"}}, 20, 0x98f8b9afc06c00a0},
      {{{"L", "16"}, {"rng", "parisi-rapuano"}}, 20, 0x6f08269a1cc549c8}};
  kernel.faults.push_back(faults::not_a_number);
  return kernel;
}

const bool added = add_kernel(describe());

}  // namespace
}  // namespace spinbench
