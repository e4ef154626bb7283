// Visual C++'s unordered containers take a hash function whose call operator is not const.
#pragma once

#include <bits/hashtable.h>

namespace std {

template <class _Hash>
struct __reamp_const_hash : _Hash {
  __reamp_const_hash() = default;
  __reamp_const_hash(const _Hash& __hash) : _Hash(__hash) {}

  template <class _Key>
  size_t operator()(const _Key& __key) const {
    return const_cast<_Hash&>(static_cast<const _Hash&>(*this))(__key);
  }
};

// A key's type may be incomplete here, so this looks only at the operator's own type.
template <class _Hash, class _Result, class _Owner, class _Key>
__reamp_const_hash<_Hash> __reamp_choose_hash(_Result (_Owner::*)(_Key));
template <class _Hash>
auto __reamp_usable_hash(int) -> decltype(__reamp_choose_hash<_Hash>(&_Hash::operator()));
template <class _Hash>
_Hash __reamp_usable_hash(...);

template <class _Key, class _Value, class _Allocator, class _Extract, class _Equal, class _Hash,
          class _RangeHash, class _Unused, class _Policy, class _Traits>
using __reamp_hash_table =
    _Hashtable<_Key, _Value, _Allocator, _Extract, _Equal, decltype(__reamp_usable_hash<_Hash>(0)),
               _RangeHash, _Unused, _Policy, _Traits>;

} // namespace std
