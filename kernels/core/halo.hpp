// The exchange between a rank and its two neighbours, for every kernel that is cut into slabs.
#pragma once

#include <array>
#include <cstring>
#include <functional>

#include "kernels/core/fault.hpp"
#include "kernels/core/ranks.hpp"

namespace spinbench {

/// The bytes of one message. The same calls pack it and unpack it, so a form lists its values only once.
class Parcel {
 public:
  [[nodiscard]] bool is_packing() const { return is_packing_; }

  template <class T>
  void carry(T* values, size_t count) {
    const std::span<T> room = next<T>(count);
    is_packing_ ? std::copy_n(values, count, room.data()) : std::copy_n(room.data(), count, values);
  }

  /// Runs of `Bytes` each, `stride` values apart.
  template <size_t Bytes, class T>
  void carry_runs(T* values, size_t runs, size_t stride) {
    const std::span<std::byte> room = next<std::byte>(runs * Bytes);
    const bool packs = is_packing_;
    for (std::byte* packed = room.data(); packed != room.data() + room.size(); packed += Bytes, values += stride)
      packs ? std::memcpy(packed, values, Bytes) : std::memcpy(values, packed, Bytes);
  }

  /// Part of a Mirrored array, straight from or to its device.
  template <class Array>
  void carry_part(Array& array, size_t first, size_t count) {
    const auto room = next<typename Array::Value>(count);
    is_packing_ ? array.read_part(first, room) : array.write_part(first, room);
  }

 private:
  friend class HaloExchange;

  template <class T>
  std::span<T> next(size_t count) {
    const size_t first = used_;
    used_ += count * sizeof(T);
    if (used_ > room_.size()) outgrow(first);
    return {reinterpret_cast<T*>(room_.data() + first), count};
  }
  /// Moves the first bytes to memory of its own.
  void outgrow(size_t kept);
  [[nodiscard]] bool is_shared() const { return room_.data() != own_.data(); }

  bool is_packing_ = false;
  size_t used_ = 0;
  /// A mailbox, or else `own_`.
  std::span<std::byte> room_;
  std::vector<std::byte> own_;
};

/// A form whose work on a part of its slab may go on after the call that started it, as on a GPU.
class PartWorker {
 public:
  virtual ~PartWorker() = default;

  [[nodiscard]] virtual bool works_in_background() const { return false; }
  virtual void wait() {}
};

class HaloExchange {
 public:
  enum class Shape { ring, chain };
  enum class Side { below, above };

  /// Packs a rank's own edge on one side, or unpacks its halo there. An edge is as large as the opposite halo.
  using Carry = std::function<void(Side, Parcel&)>;

  HaloExchange(Ranks ranks, Shape shape) : ranks_(std::move(ranks)), shape_(shape) {}

  void run(const Carry& carry);
  /// Does `bulk`, which must write neither edges nor halos, while the messages fly.
  void run_during(const Carry& carry, PartWorker& worker, const std::function<void()>& bulk);

 private:
  void start(const Carry& carry);
  void finish(const Carry& carry);
  /// -1 past the end of a chain.
  [[nodiscard]] int neighbour(int side) const;
  /// Where a rank packs its edge for a reader on the same node, which then needs only to be told. It may be empty.
  [[nodiscard]] std::span<std::byte> mailbox(int writer, int reader, int side) const;

  Ranks ranks_;
  Shape shape_;
  std::array<std::byte, 3> signals_{};
  std::array<Parcel, 2> edges_;
  std::array<Parcel, 2> halos_;
};

/// For messages that checks send through a form's ranks. They are never lost.
constexpr int checking_tag = 2;

/// With faults::lost_messages, ranks whose messages arrive as zeros.
Ranks with_fault(Ranks ranks, Fault fault);

}  // namespace spinbench
