#include_next <limits.h>

#define _I8_MIN (-128)
#define _I8_MAX 127
#define _UI8_MAX 0xff
#define _I16_MIN (-32768)
#define _I16_MAX 32767
#define _UI16_MAX 0xffff
#define _I32_MIN (-2147483647 - 1)
#define _I32_MAX 2147483647
#define _UI32_MAX 0xffffffffU
#define _I64_MIN (-9223372036854775807LL - 1)
#define _I64_MAX 9223372036854775807LL
#define _UI64_MAX 0xffffffffffffffffULL
