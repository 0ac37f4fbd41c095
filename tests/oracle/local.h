/* Runs the product's local proof by itself: random nets are too small for a query to start it. */
#pragma once

#include "core/network/property.h"

bool is_proved_locally(const Network *network, const Property *property);
