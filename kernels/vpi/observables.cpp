#include "kernels/vpi/observables.hpp"

#include <numeric>

#include "kernels/core/team.hpp"
#include "kernels/vpi/reference.hpp"

namespace spinbench {

double local_energy(const ChainSpec& spec, std::span<const Point<double>> replica) {
  const MoveRule& rule = spec.rule;
  double curvature = 0;  // the Laplacian of psi, over psi
  for (int atom = 0; atom < spec.atoms; ++atom) {
    const Point<double>& u = replica[atom];
    Point<double> gradient{-2 * rule.a * u[0], -2 * rule.a * u[1], -2 * rule.a * u[2]};
    curvature -= 6 * rule.a;
    for (const Pair& pair : spec.crystal->pairs[atom]) {
      const double r2 = squared_distance(u, replica[pair.atom], pair);
      const double push = rule.b5 / (r2 * r2 * r2 * std::sqrt(r2));
      for (int k = 0; k < 3; ++k) gradient[k] += 2.5 * push * (u[k] - replica[pair.atom][k] - pair.offset[k]);
      curvature -= 10 * push;
    }
    curvature += squared_length<Scalar>(gradient);
  }
  return exact_potential(*spec.crystal, replica).value - curvature / (2 * helium_mass) * kelvin_per_hartree;
}

PotentialMeter::PotentialMeter(const ChainSpec& spec, Range replicas)
    : replicas_(replicas), batch_{.atoms = spec.atoms, .crystal = spec.crystal} {
  batch_.threads = best_platform().obstacle(spec.threads) ? 1 : spec.threads;
  const int batches = replicas.size() / (64 * batch_.threads) + 1;
  batch_.replicas = std::max(2, replicas.piece(0, batches).size());
  form_ = forms<ChainForm<double>>().at(best_platform().name).make(batch_);
}

double PotentialMeter::sum(const std::function<std::vector<Point<double>>(int)>& replica) {
  double total = 0;
  for (int first = replicas_.begin; first < replicas_.end; first += batch_.replicas) {
    const int count = std::min(batch_.replicas, replicas_.end - first);
    on_each_index({0, count}, batch_.threads, [&](int i) { form_->set_replica(i, replica(first + i)); });
    const std::vector<double> potentials = form_->potentials();
    total = std::accumulate(potentials.begin(), potentials.begin() + count, total);
  }
  return total;
}

}  // namespace spinbench
