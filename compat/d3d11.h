// Programs include this for the error codes of a lost device. Direct3D itself is not covered on this system.
#pragma once

#include <windows.h>

#define D3D11CreateDevice _Pragma("GCC error \"Direct3D is not covered on this system\"") D3D11CreateDevice

struct ID3D11Device;
struct ID3D11DeviceContext;
struct ID3D11Buffer;
struct ID3D11Texture2D;
