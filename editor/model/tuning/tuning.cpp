#include "editor/model/tuning/tuning.h"

#include "editor/model/session/play_session.h"

namespace fw {

Tuning::Tuning(SceneDocument& document, PlaySession& session) : document_(document), session_(session) {}
void Tuning::set(const ValueAddress&, Value) {
    (void)document_;
    (void)session_;
}
void Tuning::withdraw(const ValueAddress&) {}
std::optional<Value> Tuning::waiting(const ValueAddress&) const {
    return {};
}

} // namespace fw
