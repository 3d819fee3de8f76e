#pragma once

#include "core/run/profile.h"
#include "serialization/trace/field_reader.h"
#include "serialization/trace/json_line.h"

namespace fw {

void addProfile(JsonLine& line, const Profile& profile);
/// `profile` must be empty. A role or a rule that this release does not know is passed over.
void readProfile(const JsonNode& line, FieldReader& read, Profile& profile);

} // namespace fw
