{shards: 3, census: {family: orbit, orbit: ["+---", "-+--", "--++"]}}
