// On Windows the build includes this first in every file of the compiler and the tools. oneTBB
// would include windows.h anyway, and here its macros can be kept from ordinary names.
#pragma once

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#define NOGDI
#define NOUSER
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#undef near
#undef far
#undef NEAR
#undef FAR
#define NEAR
#define FAR
#undef CreateDirectory  // flatc gives this name to the builder of an artifact's directory.
#endif
