// This file names the values of FacadeKind, WallFinish, Roofing and WallRole. A building's dress holds those
// four from bits 0, 3, 6 and 8 on. Bit 10 says that it has shutters, and bit 11 that it is dressed at all.

const uint USUAL_FACADE = 0u;
const uint PERIOD = 2u;
const uint HOUSE = 3u;
const uint HALL = 4u;
const uint CHURCH = 5u;
const uint GARAGE = 6u;

const uint BRICK = 1u;
const uint STONE = 2u;
const uint BOARDS = 3u;
const uint PANELS = 4u;

const uint MEMBRANE = 0u;
const uint TILES = 1u;
const uint METAL = 3u;

const uint PARTY_WALL = 1u;
const uint STREET_WALL = 2u;
const uint SHOP_WALL = 3u;
