#pragma once
#include "plugin/ir/ir.h"

// Joins the products of a block that together fill one instruction of the GPU.
void join_products(Unit *unit, Block block);
