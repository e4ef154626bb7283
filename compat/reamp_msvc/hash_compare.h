// What hash_set and hash_map share. They can be walked backwards and have lower_bound, so trees stand in for
// them, ordered by the hash and then by the comparison that Visual C++ also asks for.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace stdext {

template <class _Key>
size_t hash_value(const _Key& __key) {
  return (size_t)__key;
}

template <class _Char, class _Traits, class _Allocator>
size_t hash_value(const std::basic_string<_Char, _Traits, _Allocator>& __text) {
  return std::_Hash_impl::hash(__text.data(), __text.size() * sizeof(_Char));
}

inline size_t hash_value(const char* __text) {
  return hash_value(std::string(__text));
}

inline size_t hash_value(const wchar_t* __text) {
  return hash_value(std::wstring(__text));
}

template <class _Key, class _Less = std::less<_Key>>
class hash_compare {
public:
  enum { bucket_size = 1, min_buckets = 8 };

  hash_compare(_Less __less = _Less()) : comp(__less) {}

  size_t operator()(const _Key& __key) const { return hash_value(__key); }
  bool operator()(const _Key& __left, const _Key& __right) const { return comp(__left, __right); }

protected:
  _Less comp;
};

template <class _Key, class _Traits>
struct __reamp_hash_order {
  __reamp_hash_order(const _Traits& __given = _Traits()) : __traits(__given) {}

  bool operator()(const _Key& __left, const _Key& __right) const {
    const size_t __first = __traits(__left), __second = __traits(__right);
    return __first != __second ? __first < __second : __traits(__left, __right);
  }

  mutable _Traits __traits;
};

} // namespace stdext

namespace std {
using stdext::hash_compare;
} // namespace std
