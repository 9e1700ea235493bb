// It leaves out JPH::RegisterTypes, whose own check would stop it before the adapter's does.

#include "crumple/jolt.h"
//
#include <Jolt/Physics/PhysicsSystem.h>

int main() {
  JPH::RegisterDefaultAllocator();
  JPH::PhysicsSystem system;
  const crumple::jolt::Physics physics(system);
}
