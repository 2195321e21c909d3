Feature: Parcels
  Scenario: Loops
    When I look up 12 parcels

  Scenario: Steps
    When I look up 6 parcels
    And I look up 6 parcels
