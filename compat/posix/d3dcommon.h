#pragma once

#include <d3d11.h>
