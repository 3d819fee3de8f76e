#include "tests/benchmarks/compare.h"

#include <QApplication>

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    return fw::bench::runBenchmarks(argc, argv);
}
