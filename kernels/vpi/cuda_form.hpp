// The CUDA form of the helium kernel, and its two ways to the pair potential.
#pragma once

#include <optional>

#include "kernels/vpi/warp_pass.hpp"

namespace spinbench {

/// The inner shell's fit serves every pair: a warp would wait for its slowest lane anyway.
template <class Isa>
struct PolynomialPotential {
  template <class Real>
  SPINBENCH_INLINE Real operator()(const Point<Real>& gap) const {
    constexpr auto shift = static_cast<Real>(potential_fit<Real, Shell::inner>.shift);
    return fit_at<Isa, Shell::inner>(squared_length<Isa>(gap, shift));
  }
};

/// Jenkins' table over log2(r^2), which the texture units interpolate. His has 1,536 entries; f64's bound needs more.
template <class Isa, class Sampler>
struct TexturePotential {
  static constexpr float first_octave = 2;
  static constexpr int octaves = 8;
  static constexpr int entries_per_octave = 1024;

  static std::vector<float> table() {
    std::vector<float> values(octaves * entries_per_octave + 1);
    for (size_t i = 0; i < values.size(); ++i)
      values[i] = static_cast<float>(hfdb(std::exp2(first_octave + static_cast<double>(i) / entries_per_octave)));
    return values;
  }

  Sampler sampler;

  template <class Real>
  SPINBENCH_INLINE Real operator()(const Point<Real>& gap) const {
    const float octave = Isa::rough_log2(static_cast<float>(squared_length<Isa>(gap)));
    return sampler(Isa::multiply_add(octave, float{entries_per_octave}, 0.5F - first_octave * entries_per_octave));
  }
};

template <class Grid, class Real>
class CudaChainForm final : public ChainGridForm<Grid, Real> {
 public:
  explicit CudaChainForm(const ChainSpec& spec) : ChainGridForm<Grid, Real>(spec, false), moves_(spec.moves()) {
    if (spec.tuning == "texture") texture_.emplace(Interpolated::table());
  }

  static std::vector<std::string> tunings() { return {"default", "texture"}; }

  void advance(HalfSteps half_steps) override {
    with_potential([&]<class Potential>(Potential potential) {
      this->template run<WarpMoves<Grid, Real, Potential>>(half_steps, potential);
    });
  }

  std::vector<double> potentials() override {
    return with_potential([&]<class Potential>(Potential potential) {
      return this->template potentials_by<WarpPotential<Grid, Real, Potential>>(potential);
    });
  }

  [[nodiscard]] int iterations_per_call() const override { return moves_ < 1e6 ? 16 : 2; }

 private:
  using Interpolated = TexturePotential<typename Grid::Isa, typename Grid::Texture::Sampler>;

  template <class Use>
  auto with_potential(const Use& use) {
    return texture_ ? use(Interpolated{texture_->sampler()}) : use(PolynomialPotential<typename Grid::Isa>{});
  }

  double moves_;
  std::optional<typename Grid::Texture> texture_;
};

template <class Grid>
bool add_cuda_chain_forms(const char* platform) {
  return add_form<CudaChainForm<Grid, float>>(platform) && add_form<CudaChainForm<Grid, double>>(platform);
}

}  // namespace spinbench
