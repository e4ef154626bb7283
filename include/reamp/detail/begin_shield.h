// Before they include the library, programs pack structs, whose layout the runtime shares, and define macros
// such as N, which its templates use as names. end_shield.h brings those back. Both are read once for each
// public header.
#pragma pack(push)
#pragma pack()
#pragma push_macro("A")
#undef A
#pragma push_macro("B")
#undef B
#pragma push_macro("D0")
#undef D0
#pragma push_macro("D1")
#undef D1
#pragma push_macro("D2")
#undef D2
#pragma push_macro("K")
#undef K
#pragma push_macro("L")
#undef L
#pragma push_macro("N")
#undef N
#pragma push_macro("P")
#undef P
#pragma push_macro("Q")
#undef Q
#pragma push_macro("S")
#undef S
#pragma push_macro("T")
#undef T
#pragma push_macro("U")
#undef U
#pragma push_macro("X")
#undef X
#pragma push_macro("Y")
#undef Y
#pragma push_macro("Z")
#undef Z
