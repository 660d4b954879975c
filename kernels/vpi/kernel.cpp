#include "kernels/core/input_error.hpp"
#include "kernels/core/precision.hpp"
#include "kernels/vpi/simulation.hpp"

namespace spinbench {
namespace {

using CrystalPointer = std::shared_ptr<const Crystal>;

ChainSpec chain_spec(const Parameters& parameters, const Target& target) {
  const double tau = parameters.real("tau");
  return {.atoms = parameters.integer("atoms"),
          .replicas = parameters.integer("replicas"),
          .seed = parameters.seed(),
          .threads = target.threads,
          .tuning = target.tuning,
          .rule = {.interior = {std::sqrt(tau / (2 * helium_mass)), tau / kelvin_per_hartree},
                   .end = {std::sqrt(tau / helium_mass), tau / (2 * kelvin_per_hartree)},
                   .a = parameters.real("a"),
                   .b5 = std::pow(parameters.real("b"), 5)},
          .ranks = target.ranks};
}

/// A true warm-up takes thousands of iterations. The workload starts instead from the ground state of harmonic wells
/// whose width gives the stationary acceptance. The law for the width is a fit to long runs.
HarmonicChain starting_chain(ChainSpec spec, double tau, double density) {
  const double width =
      0.107 * std::pow(tau / 500, 0.125) * std::pow(density / 0.0046, -0.29) * close_packed_spacing(density);
  const double frequency = 1 / (2 * helium_mass * width * width);
  spec.rule.well = helium_mass * frequency * frequency / 2 * kelvin_per_hartree;
  spec.rule.a = helium_mass * frequency / 2;
  return HarmonicChain(spec);
}

Workload prepare(const Parameters& parameters, const InputFiles& files) {
  Workload workload{parameters};
  const auto path = files.paths.find("lattice");
  if (path == files.paths.end()) {
    workload.input =
        std::make_shared<const Crystal>(hcp_crystal(parameters.integer("atoms"), parameters.real("density")));
    return workload;
  }
  const CrystalPointer crystal =
      std::make_shared<const Crystal>(read_crystal(path->second, parameters.real("density")));
  if (parameters.integer("atoms") != hcp_sizes[0] && parameters.integer("atoms") != crystal->atoms()) {
    throw InputError("atoms is {}, but {} holds {}", parameters.integer("atoms"), path->second, crystal->atoms());
  }
  workload.parameters.set("atoms", int64_t{crystal->atoms()});
  workload.input = crystal;
  workload.input_digests[path->first] = digest_text(crystal->file_digest);
  return workload;
}

Kernel describe() {
  Kernel kernel;
  kernel.name = "vpi";
  kernel.summary = "the variational path-integral move for solid helium-4";
  kernel.update = "one attempted move of one atom in one replica";
  kernel.parameters = {listed_parameter("atoms", hcp_sizes[0], {hcp_sizes.begin(), hcp_sizes.end()}).named(),
                       integer_parameter("replicas", 430, 2, 100'000'000).named(),
                       real_parameter("tau", 500, 1, 5000),
                       real_parameter("density", 0.00461421, 0.002, 0.01),
                       real_parameter("a", 0.15, 0, 10),
                       real_parameter("b", 5.4, 0, 10),
                       precision_parameter("f64"),
                       seed_parameter()};
  kernel.parameters.front().file_kind = "lattice";
  kernel.size_key = "replicas";
  kernel.file_kinds = {"lattice"};
  kernel.tunings = tunings_of<ChainForm<double>>;
  kernel.splits = true;
  kernel.obstacle = [](const Parameters& parameters, const Target& target) -> Obstacle {
    const int least = 2 * target.ranks.count - 1;
    if (parameters.integer("replicas") >= least) return {};
    return fmt::format("{} ranks need at least {} replicas", target.ranks.count, least);
  };
  kernel.prepare = prepare;
  kernel.cost = [](const Parameters& parameters) {
    // A move evaluates 56 pairs: 14 for a distance and its reciprocal, and a polynomial.
    return in_precision(parameters, [&](auto real) {
      return Cost{.updates_per_step = chain_spec(parameters, {}).moves(),
                  .operations = 56.0 * (14 + (sizeof real == 4 ? 8 : 13)),
                  .bytes = 6 * sizeof real,
                  .are_flops = true,
                  .steps_per_pass = 4};
    });
  };
  kernel.footprint = [](const Parameters& parameters, const InputFiles& /*files*/, const Target& target) {
    return in_precision(parameters, [&]<class Real>(Real) {
      const ChainSpec spec = chain_spec(parameters, target);
      const double replicas = spec.held().size();
      const double tables = 200 * replicas + 2.0 * spec.atoms * most_pairs * sizeof(Pair);
      return Footprint{forms<ChainForm<Real>>().at(target.platform).bytes(spec) + tables,
                       2 * replicas * spec.atoms * sizeof(Point<Real>)};
    });
  };
  kernel.build = [](const Workload& workload, const Target& target, Fault fault) {
    ChainSpec spec = chain_spec(workload.parameters, target);
    spec.crystal = std::any_cast<CrystalPointer>(workload.input);
    const HarmonicChain start =
        starting_chain(spec, workload.parameters.real("tau"), workload.parameters.real("density"));
    return in_precision(workload.parameters, [&]<class Real>(Real) -> std::unique_ptr<Simulation> {
      return std::make_unique<ChainSimulation<Real>>(spec, start, target.platform, fault);
    });
  };
  kernel.trials = {{{{"replicas", "2"}}, 1},
                   {{{"replicas", "33"}, {"tau", "200"}}, 3, true},
                   {{{"replicas", "3"}, {"atoms", "448"}, {"precision", "f32"}}, 2},
                   {{{"replicas", "98"}, {"tau", "2000"}, {"precision", "f32"}}, 2},
                   {{{"replicas", "2"}, {"atoms", "3584"}, {"precision", "f32"}}, 1},
                   {{{"replicas", "32"}, {"density", "0.008"}, {"precision", "f32"}}, 1, true}};
  kernel.faults = {faults::idle,         faults::skipped_replica, faults::skipped_tail, faults::wrong_edge,
                   faults::flipped_sign, faults::both_colours,    faults::wrong_tau,    faults::reused_random,
                   faults::not_a_number, faults::wrong_end_rule,  faults::wrong_width};
  kernel.mutant_settings = {{{"replicas", "12"}}, {{"replicas", "12"}, {"precision", "f32"}}};
  return kernel;
}

const bool added = add_kernel(describe());

}  // namespace
}  // namespace spinbench
