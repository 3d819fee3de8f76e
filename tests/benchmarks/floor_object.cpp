#include "tests/benchmarks/floor_object.h"

namespace fw::bench {

void FloorObject::update(float seconds) {
    transform.rotation.y += speed * seconds;
}

} // namespace fw::bench
