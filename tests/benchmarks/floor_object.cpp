#include "tests/benchmarks/floor_object.h"

namespace fw::bench {

void FloorObject::update(float seconds) {
    transform.rotation.y += speed * seconds;
}

template <std::size_t Kind>
void MixedFloorObject<Kind>::update(float seconds) {
    transform.rotation.y += speed * seconds / (2U << Kind);
}

template struct MixedFloorObject<0>;
template struct MixedFloorObject<1>;
template struct MixedFloorObject<2>;
template struct MixedFloorObject<3>;

} // namespace fw::bench
