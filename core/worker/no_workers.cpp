// `Workers` for systems other than Linux.

#include "core/local/local_source.h"
#include "core/worker/worker_source.h"

namespace fw {

class Workers::Supervisor {
public:
    const Registry& registry;
};

Workers::Workers(const Registry& registry) : supervisor_(std::make_shared<Supervisor>(Supervisor{registry})) {}

std::unique_ptr<RunSource> Workers::source(RunSetup setup, std::function<bool()> shouldStop) const {
    return localSource(std::move(setup), supervisor_->registry, std::move(shouldStop));
}

int Workers::processGroup() const {
    return 0;
}

} // namespace fw
