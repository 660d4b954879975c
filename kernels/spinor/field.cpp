#include "kernels/spinor/field.hpp"

#include <numbers>

#include "kernels/core/draws.hpp"
#include "kernels/core/input_error.hpp"
#include "kernels/core/precision.hpp"

namespace spinbench {

std::vector<Parameter> space_time_parameters() {
  Parameter time = integer_parameter("T", 0, 4, 1 << 20U, 4);
  time.fallback = "L";
  time.parse = [number = time.parse](std::string_view text) {
    return lower_case(text) == "l" ? Value("L") : number(text);
  };
  return {integer_parameter("L", 8, 4, 1024, 4).named(), time, precision_parameter("f32"), seed_parameter()};
}

Parameters with_time_extent(Parameters parameters) {
  if (parameters.at("T") == Value("L")) parameters.set("T", parameters.at("L"));
  return parameters;
}

SpaceTime space_time(const Parameters& parameters, int threads) {
  return {parameters.integer("L"), with_time_extent(parameters).integer("T"), parameters.seed(), threads};
}

Numbers<double> draw_plane(const SpaceTime& lattice, int field, int plane, int per_site) {
  const RandomSource source{lattice.seed, static_cast<uint64_t>(field) << 32U | plane, Purpose::spins};
  Numbers<double> numbers(static_cast<size_t>(lattice.plane_sites()) * per_site);
  const RawVector<float> draws = random_gaussians(source, 2 * numbers.size());
  for (size_t i = 0; i < numbers.size(); ++i)
    numbers[i] = std::complex<double>(draws[2 * i], draws[2 * i + 1]) * (std::numbers::sqrt2 / 2);
  return numbers;
}

}  // namespace spinbench
