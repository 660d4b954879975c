#include "kernels/core/elementary.hpp"
#include "kernels/ea-binary/model.hpp"
#include "kernels/lattice/ising_kernel.hpp"

namespace spinbench {

RawVector<Bonds<EaBinary>> EaBinary::draw_couplings(const LatticeSpec& spec, PlaneId plane) {
  const RandomSource source = plane_source(spec, plane, Purpose::couplings);
  const size_t count = 3 * spec.plane_sites();
  if (!spec.planted) return as_bonds<EaBinary>(random_signs(source, count));
  const double odds = decay(2 * spec.beta);
  const auto negative_below = static_cast<uint32_t>(odds / (1 + odds) * 0x1p32);
  RawVector<int8_t> signs(count);
  std::ranges::transform(random_words(source, count), signs.begin(),
                         [=](uint32_t word) -> int8_t { return word < negative_below ? -1 : 1; });
  RawVector<Bonds<EaBinary>> bonds = as_bonds<EaBinary>(signs);
  plant(spec, plane, bonds);
  return bonds;
}

PlantedBond EaBinary::planted_bond(double beta) {
  const double t = std::tanh(beta);
  return {.mean = -t, .variance = 1 - t * t, .reach = 2};
}

namespace {

/// At this temperature the energy forgets itself in a sweep or two, so snapshots eight apart count as independent.
Checks high_temperature_series(const Parameters& parameters, const Target& target) {
  constexpr int snapshots = 48;
  const LatticeSpec spec{
      .side = 32, .beta = 0.3, .seed = parameters.seed(), .threads = target.threads, .tuning = target.tuning};
  IsingSimulation<EaBinary> lattice(Instance<EaBinary>::generated(spec), target.platform, faults::none);
  lattice.advance(32);
  double energy = 0;
  for (int snapshot = 0; snapshot < snapshots; ++snapshot) {
    lattice.advance(8);
    energy += lattice.observe().front().value / snapshots;
  }
  const double t = std::tanh(spec.beta);
  const double thermal_variance = 3 / spec.spins() / snapshots;
  const double disorder_variance = 3 * std::pow(4 * std::pow(t, 3), 2) / spec.spins();  // of the plaquettes' term
  const double next_term = 500 * std::pow(t, 11);
  return {{"high-temperature series", energy, -3 * t + 12 * std::pow(t, 7) * (1 - t * t),
           sum_limit(thermal_variance + disorder_variance, 0) + next_term}};
}

Kernel describe() {
  Kernel kernel =
      ising_kernel<EaBinary>(0.9, {listed_parameter("samples", 1, {1, 2, 4, 8, 16, 32, 64, 128, 256, 512}).named()});
  kernel.name = "ea-binary";
  kernel.summary = "Metropolis on the Edwards-Anderson spin glass with couplings of +1 and -1";
  kernel.cost = [](const Parameters& parameters) {
    const LatticeSpec spec = lattice_spec(parameters);
    // A word takes 16 three-input operations. Each spin is read and written, and three couplings are read.
    return Cost{.updates_per_step = spec.spins(),
                .samples = spec.samples,
                .operations = 16.0 / 32,
                .bytes = 5.0 / 8,
                .arithmetic = "logic",
                .steps_per_pass = 8};
  };
  kernel.trials = {{{{"L", "8"}, {"beta", "1.2"}}, 1},
                   {{{"L", "24"}, {"beta", "0.2"}}, 2},
                   {{{"L", "40"}, {"beta", "0.68"}}, 1},
                   {{{"L", "56"}}, 3, true},
                   {{{"L", "40"}, {"beta", "0.6"}, {"rng", "parisi-rapuano"}}, 2},
                   {{{"L", "24"}, {"samples", "4"}, {"rng", "parisi-rapuano"}}, 3, true},
                   {{{"L", "72"}, {"beta", "0.5"}, {"disorder", "nishimori"}}, 2},
                   {{{"L", "136"}, {"beta", "inf"}}, 1},
                   {{{"L", "24"}, {"samples", "2"}}, 5},
                   {{{"L", "40"}, {"samples", "4"}, {"beta", "0.4"}}, 1},
                   {{{"L", "8"}, {"samples", "8"}}, 2},
                   {{{"L", "24"}, {"samples", "32"}}, 3},
                   {{{"L", "24"}, {"samples", "128"}, {"rng", "parisi-rapuano"}}, 1},
                   {{{"L", "8"}, {"samples", "512"}}, 1}};
  kernel.known_answers = {
      {{{"L", "24"}}, 20, 0xbb78c8927ecf86fb},
      {{{"L", "16"}, {"beta", "0.4"}, {"disorder", "nishimori"}, {"seed", "5000000000"}}, 20, 0xfc07ecd26b7f60e5},
      {{{"L", "8"}, {"beta", "0.7"}, {"samples", "64"}}, 50, 0x7cc4fdab9fbf1fc0},
      {{{"L", "24"}, {"rng", "parisi-rapuano"}}, 20, 0x94821d01ae5655a1}};
  kernel.further_checks = high_temperature_series;
  return kernel;
}

const bool added = add_kernel(describe());

}  // namespace
}  // namespace spinbench
