#pragma once

#define _WIN32_WINNT_MAXVER 0x0A00
