#pragma once

/// Marks what a shared build of the core exports. A static build needs no definition.
#if !defined(CRUMPLE_SHARED)
#define CRUMPLE_API
#elif !defined(_WIN32)
#define CRUMPLE_API __attribute__((visibility("default")))
#elif defined(CRUMPLE_BUILDING_CORE)
#define CRUMPLE_API __declspec(dllexport)
#else
#define CRUMPLE_API __declspec(dllimport)
#endif
