#include "editor/model/session/run_queries.h"

namespace fw {

std::vector<Serial> serialsOf(const History& history, const Selection& selection) {
    std::vector<Serial> objects;
    for (const ObjectId& id : selection.ids()) {
        if (const Serial object = history.find(id); object != noObject) {
            objects.push_back(object);
        }
    }
    std::sort(objects.begin(), objects.end());
    return objects;
}

Serial actorOf(const Record& record) {
    const auto* request = std::get_if<RequestRecord>(&record.what);
    return request != nullptr && request->caller != noObject ? request->caller : objectOf(record);
}

int componentOfCall(const History& history, Seq call) {
    const auto record = call != noSeq ? history.record(call) : std::nullopt;
    const auto* made = record ? std::get_if<CallRecord>(&record->what) : nullptr;
    return made != nullptr ? made->site.component : -1;
}

} // namespace fw
