#include "tests/benchmarks/compare.h"

int main(int argc, char** argv) {
    return fw::bench::runBenchmarks(argc, argv);
}
