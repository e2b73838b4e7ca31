"""The table of openings: moves, name and weight.

An indented row continues the nearest row above it that is indented less. A weight is a rough guess at how many
games in two thousand follow that row and none of its continuations. A line of weight 0 is named, and never chosen.
`?!` marks a move that the upper levels do not play, since Stockfish finds it too costly, however respectable it is
among people. `tests.benchmarks.chess.book` checks that no other move needs the mark.
"""

TABLE = """
e4 | King's Pawn Opening | 0
  e5 | Open Game | 0
    Nf3 | King's Knight Opening | 0
      Nc6 | King's Knight Opening: Main Line | 0
        Bb5 | Ruy Lopez | 0
          a6 | Ruy Lopez: Morphy Defence | 0
            Bxc6?! | Ruy Lopez: Exchange Variation | 0
              dxc6 O-O f6 d4 | Ruy Lopez: Exchange, Main Line | 10
            Ba4 d6 | Ruy Lopez: Modern Steinitz Defence | 4
            Ba4 Nf6 O-O Nxe4 | Ruy Lopez: Open Variation | 0
              d4 b5 Bb3 d5 dxe5 Be6 | Ruy Lopez: Open, Main Line | 10
            Ba4 Nf6 O-O b5 Bb3 Bb7 | Ruy Lopez: Archangel Variation | 5
            Ba4 Nf6 O-O Be7 | Ruy Lopez: Closed | 0
              d3 | Ruy Lopez: Closed, with d3 | 10
              Re1 b5 Bb3 O-O c3 d5 | Ruy Lopez: Marshall Attack | 10
              Re1 b5 Bb3 O-O a4 | Ruy Lopez: Anti-Marshall | 6
              Re1 b5 Bb3 d6 c3 O-O h3 | Ruy Lopez: Closed, Main Line | 0
                Na5 Bc2 c5 d4 Qc7 | Ruy Lopez: Chigorin Variation | 12
                Nb8 | Ruy Lopez: Breyer Variation | 8
                Bb7 | Ruy Lopez: Zaitsev Variation | 6
          Nf6 | Ruy Lopez: Berlin Defence | 0
            d3 | Ruy Lopez: Anti-Berlin | 12
            O-O Nxe4 d4 Nd6 Bxc6 dxc6 dxe5 Nf5 Qxd8+ Kxd8 | Ruy Lopez: Berlin Endgame | 14
          d6 | Ruy Lopez: Steinitz Defence | 4
          Bc5 | Ruy Lopez: Classical Defence | 4
          f5 | Ruy Lopez: Schliemann Defence | 3
          Nge7 | Ruy Lopez: Cozio Defence | 2
          Nd4 | Ruy Lopez: Bird's Defence | 1
        Bc4 | Italian Game | 0
          Bc5 | Italian Game: Giuoco Piano | 0
            c3 Nf6 d3 | Italian Game: Giuoco Pianissimo | 0
              d6 O-O O-O | Italian Game: Giuoco Pianissimo, Main Line | 30
            c3 Nf6 d4 exd4 cxd4 Bb4+ | Italian Game: Centre Attack | 10
            b4 | Italian Game: Evans Gambit | 0
              Bxb4 c3 Ba5 d4 | Italian Game: Evans Gambit Accepted | 6
          Nf6 | Italian Game: Two Knights Defence | 0
            d3 | Italian Game: Two Knights, Quiet Line | 20
            d4 exd4 | Italian Game: Two Knights, Open Variation | 4
            Ng5 | Italian Game: Knight Attack | 0
              d5 exd5 Na5 Bb5+ c6 dxc6 bxc6 | Italian Game: Knight Attack, Main Line | 10
              d5 exd5 Nxd5?! Nxf7 | Italian Game: Fried Liver Attack | 2
              Bc5?! | Italian Game: Traxler Counterattack | 0
          Be7 | Italian Game: Hungarian Defence | 3
        d4 | Scotch Game | 0
          exd4 Nxd4 Bc5 | Scotch Game: Classical Variation | 14
          exd4 Nxd4 Nf6 Nxc6 bxc6 e5 | Scotch Game: Mieses Variation | 12
          exd4 Bc4 | Scotch Gambit | 6
          exd4 c3 | Goring Gambit | 2
        Nc3 | Three Knights Game | 0
          Nf6 | Four Knights Game | 0
            Bb5 | Four Knights Game: Spanish Variation | 8
            d4 exd4 Nxd4 | Four Knights Game: Scotch Variation | 10
        c3?! | Ponziani Opening | 3
      Nf6 | Petrov's Defence | 0
        Nxe5 d6 Nf3 Nxe4 d4 | Petrov's Defence: Classical Attack | 16
        Nxe5 d6 Nf3 Nxe4 Nc3 | Petrov's Defence: Nimzowitsch Attack | 8
        Nxe5 Nc6?! | Petrov's Defence: Stafford Gambit | 0
        d4 | Petrov's Defence: Steinitz Attack | 5
      d6 | Philidor Defence | 0
        d4 exd4 Nxd4 | Philidor Defence: Exchange Variation | 8
        d4 Nf6 Nc3 Nbd7 | Philidor Defence: Hanham Variation | 5
      f5?! | Latvian Gambit | 1
      d5?! | Elephant Gambit | 1
      f6?! | Damiano Defence | 0
    Nc3 | Vienna Game | 0
      Nf6 f4 | Vienna Gambit | 5
      Nf6 g3 | Vienna Game: Mieses Variation | 3
      Nc6 | Vienna Game: Max Lange Defence | 6
    Bc4 | Bishop's Opening | 0
      Nf6 d3 | Bishop's Opening: Berlin Defence | 10
    f4?! | King's Gambit | 0
      exf4 | King's Gambit Accepted | 0
        Nf3 | King's Gambit Accepted: King's Knight's Gambit | 0
          g5 h4 g4 Ne5 | King's Gambit Accepted: Kieseritzky Gambit | 3
          d5?! | King's Gambit Accepted: Modern Defence | 3
          d6 | King's Gambit Accepted: Fischer Defence | 2
        Bc4 | King's Gambit Accepted: Bishop's Gambit | 2
      Bc5?! | King's Gambit Declined | 2
      d5 | King's Gambit Declined: Falkbeer Countergambit | 2
    d4?! exd4 | Centre Game | 0
      Qxd4 Nc6 Qe3 | Centre Game: Paulsen Attack | 2
      c3 | Danish Gambit | 2
    Qh5?! | Wayward Queen Attack | 1
  c5 | Sicilian Defence | 0
    Nf3 d6 d4 cxd4 Nxd4 | Sicilian Defence: Open | 0
      Nf6 Nc3 a6 | Sicilian Defence: Najdorf Variation | 0
        Be3 | Sicilian Defence: Najdorf, English Attack | 22
        Bg5 e6 f4 | Sicilian Defence: Najdorf, Main Line | 10
          Qb6 Qd2 Qxb2 | Sicilian Defence: Najdorf, Poisoned Pawn | 5
        Be2 | Sicilian Defence: Najdorf, Opocensky Variation | 14
        Bc4 | Sicilian Defence: Najdorf, Fischer-Sozin Attack | 8
        h3 | Sicilian Defence: Najdorf, Adams Attack | 6
      Nf6 Nc3 g6 | Sicilian Defence: Dragon Variation | 0
        Be3 Bg7 f3 O-O?! Qd2 Nc6 | Sicilian Defence: Dragon, Yugoslav Attack | 16
        Be2 | Sicilian Defence: Dragon, Classical Variation | 5
      Nf6 Nc3 Nc6 | Sicilian Defence: Classical Variation | 0
        Bg5 | Sicilian Defence: Richter-Rauzer Attack | 12
        Bc4 | Sicilian Defence: Sozin Attack | 4
      Nf6 Nc3 e6 | Sicilian Defence: Scheveningen Variation | 6
        g4 | Sicilian Defence: Scheveningen, Keres Attack | 4
    Nf3 d6 Bb5+ | Sicilian Defence: Moscow Variation | 18
    Nf3 Nc6 | Sicilian Defence: Old Sicilian | 0
      Bb5 | Sicilian Defence: Rossolimo Variation | 26
      d4 cxd4 Nxd4 | Sicilian Defence: Open, with Nc6 | 0
        Nf6 Nc3 e5 | Sicilian Defence: Sveshnikov Variation | 0
          Ndb5 d6 Bg5 a6 Na3 b5 | Sicilian Defence: Sveshnikov, Main Line | 22
        e5 Nb5 d6 | Sicilian Defence: Kalashnikov Variation | 7
        g6 | Sicilian Defence: Accelerated Dragon | 9
          c4 | Sicilian Defence: Maroczy Bind | 8
    Nf3 e6 | Sicilian Defence: French Variation | 0
      d4 cxd4 Nxd4 a6 | Sicilian Defence: Kan Variation | 24
      d4 cxd4 Nxd4 Nc6 | Sicilian Defence: Taimanov Variation | 26
      d4 cxd4 Nxd4 Nf6 Nc3 Nc6 | Sicilian Defence: Four Knights Variation | 8
    Nf3 g6 | Sicilian Defence: Hyperaccelerated Dragon | 6
    Nf3 a6 | Sicilian Defence: O'Kelly Variation | 3
    c3 | Sicilian Defence: Alapin Variation | 0
      Nf6 e5 Nd5 | Sicilian Defence: Alapin, Main Line | 16
      d5 exd5 Qxd5 d4 | Sicilian Defence: Alapin, Barmen Defence | 14
    Nc3 | Sicilian Defence: Closed | 0
      Nc6 g3 g6 Bg2 Bg7 | Sicilian Defence: Closed, Fianchetto Variation | 14
      Nc6 f4 | Sicilian Defence: Grand Prix Attack | 10
    d4 cxd4 c3 | Sicilian Defence: Smith-Morra Gambit | 6
    Bc4 | Sicilian Defence: Bowdler Attack | 2
    b4?! | Sicilian Defence: Wing Gambit | 1
  e6 | French Defence | 0
    d4 d5 e5 | French Defence: Advance Variation | 0
      c5 c3 Nc6 Nf3 | French Defence: Advance, Main Line | 24
    d4 d5 exd5 | French Defence: Exchange Variation | 14
    d4 d5 Nd2 | French Defence: Tarrasch Variation | 0
      c5 | French Defence: Tarrasch, Open System | 14
      Nf6 e5 Nfd7 | French Defence: Tarrasch, Closed Variation | 12
    d4 d5 Nc3 | French Defence: Paulsen Variation | 0
      Bb4 | French Defence: Winawer Variation | 0
        e5 c5 a3 Bxc3+ bxc3 | French Defence: Winawer, Main Line | 20
      Nf6 | French Defence: Classical Variation | 0
        e5 Nfd7 f4 c5 | French Defence: Steinitz Variation | 12
        Bg5 Bb4 | French Defence: MacCutcheon Variation | 4
        Bg5 dxe4 | French Defence: Burn Variation | 4
      dxe4 Nxe4 | French Defence: Rubinstein Variation | 8
    d3 | French Defence: King's Indian Attack | 6
  c6 | Caro-Kann Defence | 0
    d4 d5 e5 | Caro-Kann Defence: Advance Variation | 0
      Bf5 Nf3 e6 Be2 | Caro-Kann Defence: Advance, Short Variation | 20
      c5 | Caro-Kann Defence: Advance, Botvinnik-Carls Defence | 8
    d4 d5 exd5 cxd5 | Caro-Kann Defence: Exchange Variation | 0
      Bd3 Nc6 c3 | Caro-Kann Defence: Exchange, Main Line | 10
      c4 | Caro-Kann Defence: Panov Attack | 10
    d4 d5 Nc3 dxe4 Nxe4 | Caro-Kann Defence: Main Line | 0
      Bf5 | Caro-Kann Defence: Classical Variation | 0
        Ng3 Bg6 h4 h6 Nf3 Nd7 | Caro-Kann Defence: Classical, Main Line | 16
      Nd7 | Caro-Kann Defence: Karpov Variation | 6
      Nf6 Nxf6+ exf6 | Caro-Kann Defence: Tartakower Variation | 6
    d4 d5 f3 | Caro-Kann Defence: Fantasy Variation | 4
    Nc3 d5 Nf3 | Caro-Kann Defence: Two Knights Attack | 8
  d5 | Scandinavian Defence | 0
    exd5 Qxd5 Nc3 Qa5 | Scandinavian Defence: Main Line | 16
    exd5 Qxd5 Nc3 Qd6 | Scandinavian Defence: Gubinsky-Melts Defence | 8
    exd5 Qxd5 Nc3 Qd8 | Scandinavian Defence: Valencian Variation | 4
    exd5 Nf6 | Scandinavian Defence: Modern Variation | 10
  d6 | Pirc Defence | 0
    d4 Nf6 Nc3 g6 Nf3 | Pirc Defence: Classical Variation | 12
    d4 Nf6 Nc3 g6 f4 | Pirc Defence: Austrian Attack | 10
    d4 Nf6 Nc3 g6 Be3 | Pirc Defence: 150 Attack | 10
  g6 | Modern Defence | 0
    d4 Bg7 Nc3 d6 | Modern Defence: Standard Line | 20
  Nf6?! | Alekhine's Defence | 0
    e5 Nd5 d4 d6 Nf3 | Alekhine's Defence: Modern Variation | 10
    e5 Nd5 d4 d6 c4 Nb6 exd6 | Alekhine's Defence: Exchange Variation | 5
    e5 Nd5 d4 d6 c4 Nb6 f4 | Alekhine's Defence: Four Pawns Attack | 3
  Nc6 | Nimzowitsch Defence | 4
  b6?! | Owen's Defence | 3
  a6 | St George Defence | 0

d4 | Queen's Pawn Opening | 0
  d5 | Queen's Pawn Game | 0
    c4 | Queen's Gambit | 0
      e6 | Queen's Gambit Declined | 0
        Nc3 Nf6 cxd5 exd5 | Queen's Gambit Declined: Exchange Variation | 0
          Bg5 c6 e3 Be7 Bd3 | Queen's Gambit Declined: Exchange, Main Line | 26
        Nc3 Nf6 Bg5 Be7 e3 O-O Nf3 | Queen's Gambit Declined: Main Line | 0
          Nbd7 | Queen's Gambit Declined: Orthodox Defence | 8
          h6 Bh4 b6 | Queen's Gambit Declined: Tartakower Defence | 10
          h6 Bh4 Ne4 | Queen's Gambit Declined: Lasker Defence | 5
        Nc3 Nf6 Bg5 Nbd7 e3 c6 Nf3 Qa5 | Queen's Gambit Declined: Cambridge Springs Defence | 5
        Nc3 Nf6 Nf3 | Queen's Gambit Declined: Three Knights Variation | 0
          Be7 Bf4 | Queen's Gambit Declined: Harrwitz Attack | 10
          Bb4 | Queen's Gambit Declined: Ragozin Defence | 10
          dxc4 | Queen's Gambit Declined: Vienna Variation | 4
          c5 | Queen's Gambit Declined: Semi-Tarrasch Defence | 5
        Nc3 Be7 | Queen's Gambit Declined: Alatortsev Variation | 6
        Nc3 c5 | Tarrasch Defence | 0
          cxd5 exd5 Nf3 Nc6 g3 | Tarrasch Defence: Rubinstein System | 8
      c6 | Slav Defence | 0
        cxd5 cxd5 | Slav Defence: Exchange Variation | 12
        Nf3 Nf6 e3 | Slav Defence: Quiet Variation | 16
        Nf3 Nf6 Nc3 dxc4 a4 Bf5 | Slav Defence: Main Line | 20
        Nf3 Nf6 Nc3 a6 | Slav Defence: Chebanenko Variation | 8
        Nf3 Nf6 Nc3 e6 | Semi-Slav Defence | 0
          e3 Nbd7 Bd3 dxc4 Bxc4 b5 | Semi-Slav Defence: Meran Variation | 14
          e3 Nbd7 Qc2 | Semi-Slav Defence: Anti-Meran | 10
          Bg5 h6 | Semi-Slav Defence: Moscow Variation | 8
          Bg5 dxc4 e4 b5 | Semi-Slav Defence: Botvinnik Variation | 4
      dxc4 | Queen's Gambit Accepted | 0
        Nf3 Nf6 e3 e6 Bxc4 c5 | Queen's Gambit Accepted: Classical Variation | 20
        e4 | Queen's Gambit Accepted: Central Variation | 10
      Nc6 | Chigorin Defence | 4
      e5 | Albin Countergambit | 4
      Bf5 | Baltic Defence | 1
      Nf6?! | Queen's Gambit Declined: Marshall Defence | 2
    Bf4 | London System: Accelerated | 0
      Nf6 e3 c5 c3 Nc6 | London System: Main Line | 26
    Nf3 Nf6 | Queen's Pawn Game: Symmetrical Variation | 0
      Bf4 | London System | 22
      e3 | Colle System | 12
      c4 e6 | Queen's Gambit Declined: with Nf3 | 16
    Nc3 Nf6 Bf4 | Jobava London System | 8
    Nc3 Nf6 Bg5 | Richter-Veresov Attack | 4
    e3 Nf6 Bd3 c5 c3 Nc6 f4 | Stonewall Attack | 2
    e4?! | Blackmar-Diemer Gambit | 2
  Nf6 | Indian Defence | 0
    c4 e6 Nc3 Bb4 | Nimzo-Indian Defence | 0
      e3 | Nimzo-Indian Defence: Rubinstein Variation | 0
        O-O Bd3 d5 Nf3 c5 O-O | Nimzo-Indian Defence: Rubinstein, Main Line | 26
      Qc2 | Nimzo-Indian Defence: Classical Variation | 0
        O-O a3 Bxc3+ Qxc3 | Nimzo-Indian Defence: Classical, Main Line | 24
      Nf3 | Nimzo-Indian Defence: Three Knights Variation | 8
      f3 | Nimzo-Indian Defence: Kmoch Variation | 5
      a3 Bxc3+ bxc3 | Nimzo-Indian Defence: Saemisch Variation | 4
      Bg5 | Nimzo-Indian Defence: Leningrad Variation | 3
    c4 e6 Nf3 | Indian Defence: Anti-Nimzo-Indian | 0
      b6 | Queen's Indian Defence | 0
        g3 | Queen's Indian Defence: Fianchetto Variation | 22
        a3 | Queen's Indian Defence: Petrosian Variation | 8
      Bb4+ | Bogo-Indian Defence | 14
      d5 Nc3 Be7 | Queen's Gambit Declined: Three Knights, with Be7 | 20
    c4 e6 g3 | Catalan Opening | 0
      d5 Bg2 dxc4 | Catalan Opening: Open Variation | 14
      d5 Bg2 Be7 Nf3 O-O O-O | Catalan Opening: Closed Variation | 20
    c4 g6 | King's Indian Defence | 0
      Nc3 Bg7 e4 d6 | King's Indian Defence: Normal Variation | 0
        Nf3 O-O Be2 e5 | King's Indian Defence: Classical Variation | 0
          O-O Nc6 d5 Ne7 | King's Indian Defence: Mar del Plata Variation | 22
            b4 | King's Indian Defence: Bayonet Attack | 10
          d5 | King's Indian Defence: Petrosian Variation | 6
        f3 | King's Indian Defence: Saemisch Variation | 14
        f4 | King's Indian Defence: Four Pawns Attack | 5
        Be2 O-O Bg5 | King's Indian Defence: Averbakh Variation | 6
        h3 | King's Indian Defence: Makogonov Variation | 8
      Nf3 Bg7 g3 O-O Bg2 d6 | King's Indian Defence: Fianchetto Variation | 16
      Nc3 d5 | Gruenfeld Defence | 0
        cxd5 Nxd5 e4 Nxc3 bxc3 Bg7 | Gruenfeld Defence: Exchange Variation | 26
        Nf3 Bg7 Qb3 | Gruenfeld Defence: Russian Variation | 8
        Bf4 | Gruenfeld Defence: Brinckmann Attack | 5
    c4 c5 | Benoni Defence | 0
      d5 e6 | Benoni Defence: Modern Benoni | 0
        Nc3 exd5 cxd5 d6 | Benoni Defence: Modern, Main Line | 14
      d5 e5?! | Benoni Defence: Czech Benoni | 3
      d5 b5 | Benko Gambit | 0
        cxb5 a6 bxa6 | Benko Gambit Accepted | 12
    c4 e5 | Budapest Gambit | 0
      dxe5 Ng4 | Budapest Gambit: Main Line | 5
    c4 d6 | Old Indian Defence | 6
    Nf3 | Indian Defence: Knights Variation | 0
      e6 Bg5 | Torre Attack | 10
      g6 Bf4 | London System: against the King's Indian | 14
      g6 c4 Bg7 Nc3 O-O | King's Indian Defence: with Nf3 | 16
    Bg5 | Trompowsky Attack | 16
    Bf4 | London System: Indian Variation | 16
  f5 | Dutch Defence | 0
    g3 Nf6 Bg2 g6 | Dutch Defence: Leningrad Variation | 12
    g3 Nf6 Bg2 e6 Nf3 d5 | Dutch Defence: Stonewall Variation | 8
    g3 Nf6 Bg2 e6 Nf3 Be7 | Dutch Defence: Classical Variation | 4
    e4 | Dutch Defence: Staunton Gambit | 2
  e6 | Horwitz Defence | 14
    c4 b6 | English Defence | 2
  d6 | Queen's Pawn Opening: with d6 | 10
  g6 | Modern Defence: Queen's Pawn Variation | 10
  c5 | Old Benoni Defence | 6
  e5?! | Englund Gambit | 1

c4 | English Opening | 0
  e5 | English Opening: King's English | 0
    Nc3 Nf6 Nf3 Nc6 | English Opening: Four Knights Variation | 0
      g3 d5 cxd5 Nxd5 | English Opening: Reversed Dragon | 16
      e3 | English Opening: Four Knights, Quiet Line | 6
    Nc3 Nc6 g3 g6 Bg2 Bg7 | English Opening: Closed Variation | 14
    g3 | English Opening: King's English, Fianchetto | 10
  c5 | English Opening: Symmetrical Variation | 0
    Nc3 Nc6 g3 g6 Bg2 Bg7 | English Opening: Symmetrical, Double Fianchetto | 12
    Nf3 Nf6 d4 cxd4 Nxd4 | English Opening: Symmetrical, Anti-Benoni | 8
  Nf6 | English Opening: Anglo-Indian Defence | 0
    Nc3 e6 e4 | English Opening: Mikenas-Carls Variation | 10
    Nc3 g6 | English Opening: Anglo-Indian, King's Indian Formation | 22
  e6 | English Opening: Agincourt Defence | 20
  c6 | English Opening: Caro-Kann Formation | 10
  g6 | English Opening: Great Snake Variation | 8
  f5?! | English Opening: Anglo-Dutch Defence | 4

Nf3 | Reti Opening | 0
  d5 | Reti Opening: Queen's Pawn Defence | 0
    c4 | Reti Opening: Reti Gambit | 0
      e6 g3 Nf6 Bg2 | Reti Opening: Neo-Catalan | 12
      c6 | Reti Opening: Anglo-Slav Variation | 8
      d4 | Reti Opening: Advance Variation | 4
    g3 | King's Indian Attack | 0
      Nf6 Bg2 e6 O-O Be7 d3 | King's Indian Attack: French Formation | 12
      c6 Bg2 Bg4 | King's Indian Attack: Keres Variation | 8
    d4 | Queen's Pawn Game: Zukertort Variation | 14
  Nf6 | Reti Opening: Symmetrical Variation | 0
    c4 | English Opening: Anglo-Indian, King's Knight Variation | 30
    g3 g6 | King's Indian Attack: Symmetrical Defence | 18
  c5 | Reti Opening: Sicilian Invitation | 18

f4?! | Bird's Opening | 0
  d5 | Bird's Opening: Dutch Variation | 8
  e5?! | Bird's Opening: From's Gambit | 2
b3?! | Nimzo-Larsen Attack | 0
  e5 Bb2 Nc6 | Nimzo-Larsen Attack: Modern Variation | 8
  d5 Bb2 | Nimzo-Larsen Attack: Classical Variation | 5
g3 | King's Fianchetto Opening | 10
Nc3 | Van Geet Opening | 4
b4?! | Polish Opening | 3
e3 | Van 't Kruijs Opening | 2
d3 | Mieses Opening | 1
a3 | Anderssen's Opening | 0
g4?! | Grob's Attack | 0
"""
