// ATL's classes that convert between narrow and wide text.
#pragma once

#include <string>
#include <windows.h>

namespace ATL {

template <class _From, class _To>
class __reamp_converted {
public:
  __reamp_converted(const _From* __text, UINT __page = CP_ACP) : m_psz(nullptr) {
    if (__text == nullptr)
      return;
    _M_convert(__text, __page, _M_text);
    m_psz = &_M_text[0];
  }
  __reamp_converted(const __reamp_converted&) = delete;

  operator _To*() const { return m_psz; }

  _To* m_psz;

private:
  static void _M_convert(const _To* __text, UINT, std::basic_string<_To>& __result) { __result = __text; }

  static void _M_convert(const char* __text, UINT __page, std::wstring& __result) {
    __result.resize(MultiByteToWideChar(__page, 0, __text, -1, nullptr, 0));
    MultiByteToWideChar(__page, 0, __text, -1, &__result[0], int(__result.size()));
  }

  static void _M_convert(const wchar_t* __text, UINT __page, std::string& __result) {
    __result.resize(WideCharToMultiByte(__page, 0, __text, -1, nullptr, 0, nullptr, nullptr));
    WideCharToMultiByte(__page, 0, __text, -1, &__result[0], int(__result.size()), nullptr, nullptr);
  }

  std::basic_string<_To> _M_text;
};

typedef __reamp_converted<char, wchar_t> CA2W;
typedef __reamp_converted<wchar_t, char> CW2A;
typedef __reamp_converted<char, TCHAR> CA2T, CA2CT;
typedef __reamp_converted<wchar_t, TCHAR> CW2T, CW2CT;
typedef __reamp_converted<TCHAR, char> CT2A, CT2CA;
typedef __reamp_converted<TCHAR, wchar_t> CT2W, CT2CW;

} // namespace ATL

using namespace ATL;
