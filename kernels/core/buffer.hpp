#pragma once

#include <boost/align/aligned_allocator.hpp>
#include <boost/core/noinit_adaptor.hpp>
#include <cstddef>
#include <vector>

namespace spinbench {

/// For small tables that are read a vector at a time.
template <class T>
using AlignedVector = std::vector<T, boost::alignment::aligned_allocator<T, 64>>;

/// Its elements start with no value, which spares a pass over memory that is about to be filled.
template <class T>
using RawVector = std::vector<T, boost::noinit_adaptor<std::allocator<T>>>;

enum class Pages { huge, small };

/// Zeroed memory that no thread has touched yet, so each page lands on the NUMA node of its first user.
/// It is aligned for huge pages, which spare large lattices their TLB misses and small ones their cache conflicts.
class Buffer {
 public:
  static constexpr size_t huge_page = size_t{2} << 20U;

  explicit Buffer(size_t bytes, Pages pages = Pages::huge);
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer();

  template <class T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(start_);
  }

 private:
  size_t mapped_bytes_;
  void* mapping_;
  void* start_;
};

}  // namespace spinbench
